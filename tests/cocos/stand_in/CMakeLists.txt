# A stand-in for the few classes of Cocos2d-x that its physics module works with. Like the real one, it is C++11.
add_library(cocos2d_stand_in STATIC scene.cpp physics/CCPhysicsWorld.cpp)
set_target_properties(cocos2d_stand_in PROPERTIES CXX_STANDARD 11)
target_include_directories(cocos2d_stand_in PUBLIC . ${CMAKE_CURRENT_BINARY_DIR})

function(add_stand_in_headers target)
    foreach(name IN LISTS ARGN)
        file(CONFIGURE OUTPUT ${name}.h CONTENT "#include \"${target}\"\n")
    endforeach()
endfunction()

add_stand_in_headers(base.hpp 2d/CCComponent base/CCConsole base/CCEventCustom base/CCEventDispatcher
                     base/CCEventListenerCustom base/CCRef base/CCVector math/CCGeometry)
add_stand_in_headers(scene.hpp 2d/CCDrawNode 2d/CCNode 2d/CCScene)
