/// @file
/// What a shared library exports. This is valid C too.
#ifndef CAROM_API_HPP
#define CAROM_API_HPP

/// @def CAROM_API
/// Marks a class or function as part of the libraries' interface. All else is hidden. No data is exported, so a program
/// needs no macro to say whether it links the static library or the shared one.
#if defined(_WIN32) && defined(CAROM_BUILDING_DLL)
#define CAROM_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32) && !defined(__wasm__)
#define CAROM_API __attribute__((visibility("default")))
#else
#define CAROM_API
#endif

#endif
