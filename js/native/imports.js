// Tells the linker of the one function that JavaScript supplies. Any other missing symbol is an error.
mergeInto(LibraryManager.library, { announce: function () {} });
