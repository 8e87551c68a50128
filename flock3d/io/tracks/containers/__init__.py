"""Reading text, HDF5, MATLAB and NumPy files as plain tables, whatever program wrote them."""
