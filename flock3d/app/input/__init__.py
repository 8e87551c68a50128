"""What the mouse and held keys do in the picture: moving the camera, picking, dragging, placing and scaring."""
