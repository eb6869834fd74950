"""What JupyterLab needs to present the course: its launch, its saving and its look."""
