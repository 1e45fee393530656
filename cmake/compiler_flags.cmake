# Flags for carom's own targets. None of them reaches a project that uses carom.
set(CMAKE_CXX_EXTENSIONS OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT MSVC)
    # The engine is tuned and measured at -O2, which also compiles in less time.
    string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

    add_compile_options(-Wall -Wextra -Wpedantic)
    # In a unity build one file's names would seem to shadow another's.
    if(NOT CAROM_UNITY_BUILD)
        add_compile_options(-Wshadow)
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        add_compile_options(-Wshadow=local)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # g++ 12 wrongly reports overlapping copies in any "literal" + std::string.
        add_compile_options(-Wno-restrict)
    endif()
    if(CAROM_WARNINGS_AS_ERRORS)
        add_compile_options(-Werror)
    endif()
endif()

if(MSVC)
    # A unity file can have too many sections. C4251 objects to any exported class with a member from the standard library.
    add_compile_options(/utf-8 /bigobj /wd4251)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
elseif(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    add_compile_options(-Wa,-mbig-obj)
endif()

if(WIN32 AND PROJECT_IS_TOP_LEVEL)
    # A program finds its DLLs beside it.
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

if(CAROM_SANITIZE)
    add_compile_options(-fsanitize=${CAROM_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${CAROM_SANITIZE})
endif()

if(CAROM_BUILD_FUZZERS)
    add_link_options(-fsanitize=fuzzer-no-link)
endif()
