/// @file
/// What a shared library exports.
#ifndef CAROM_API_HPP
#define CAROM_API_HPP

/// Marks a class or function as part of the library's interface.
#define CAROM_API

#endif
