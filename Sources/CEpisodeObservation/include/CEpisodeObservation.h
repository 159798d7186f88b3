// This target only supplies a function to the linker, so it declares nothing.
