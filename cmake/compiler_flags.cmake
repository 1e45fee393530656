# Flags for carom's own targets. None of them reaches a project that uses carom.
set(CMAKE_CXX_EXTENSIONS OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT MSVC)
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
    if(CAROM_WARNINGS_AS_ERRORS)
        add_compile_options(-Werror)
    endif()
endif()

if(CAROM_SANITIZE)
    add_compile_options(-fsanitize=${CAROM_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${CAROM_SANITIZE})
endif()

if(CAROM_BUILD_FUZZERS)
    add_compile_options(-fsanitize=fuzzer-no-link)
    add_link_options(-fsanitize=fuzzer-no-link)
endif()
