"""The rules of Punto Banco. Standard library only; knows no screen."""
