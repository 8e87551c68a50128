"""Turning the kernels into portable LLVM IR."""
