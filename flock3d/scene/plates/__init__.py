"""`look.plate`: the footage behind the birds, read from a picture, a folder of frames or a film."""
