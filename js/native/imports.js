// Tells the linker of the functions that JavaScript supplies. Any other missing symbol is an error.
mergeInto(LibraryManager.library, { announce: function () {}, spell: function () {} });
