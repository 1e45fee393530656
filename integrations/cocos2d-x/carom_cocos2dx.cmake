# Replaces the physics module of Cocos2d-x's library target, usually `cocos2d`, with one that runs on carom.
function(carom_replace_cocos2dx_physics engine)
    set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    if(NOT TARGET ${engine})
        message(FATAL_ERROR "There is no target \"${engine}\". Add Cocos2d-x to the build before replacing its physics.")
    endif()
    get_target_property(sources ${engine} SOURCES)
    set(others ${sources})
    list(FILTER others EXCLUDE REGEX "(^|/)physics/CCPhysics[A-Za-z]+[.]cpp$")
    if(others STREQUAL sources)
        message(FATAL_ERROR "\"${engine}\" has no physics module to replace. Name the target that compiles Cocos2d-x's "
                            "physics/CCPhysicsWorld.cpp, once. A prebuilt Cocos2d-x cannot be switched.")
    endif()

    # The bridge is C++20, and a library of its own, so that Cocos2d-x and the game keep their standard.
    set(bridge ${engine}_carom_bridge)
    file(GLOB bridge_sources CONFIGURE_DEPENDS ${folder}/bridge/*.cpp)
    add_library(${bridge} STATIC ${bridge_sources})
    target_include_directories(${bridge} PRIVATE ${folder}/include)
    target_link_libraries(${bridge} PRIVATE carom::carom)
    set_target_properties(${bridge} PROPERTIES POSITION_INDEPENDENT_CODE ON)

    file(GLOB module_sources CONFIGURE_DEPENDS ${folder}/module/*.cpp)
    set_property(TARGET ${engine} PROPERTY SOURCES ${others} ${module_sources})
    # target_link_libraries would have to match the signature that Cocos2d-x's own calls use.
    set_property(TARGET ${engine} APPEND PROPERTY LINK_LIBRARIES ${bridge})
    set_property(TARGET ${engine} APPEND PROPERTY INTERFACE_LINK_LIBRARIES $<LINK_ONLY:${bridge}>)

    # cocos2d.h finds the stock headers beside itself whatever the include path, so their guards are used to empty
    # them. 2d/CCNode.h does go by the path, and gets the whole of the new module from physics/CCPhysicsBody.h.
    target_include_directories(${engine} BEFORE PUBLIC ${folder}/include)
    foreach(header BODY CONTACT JOINT SHAPE WORLD)
        target_compile_definitions(${engine} PUBLIC __CCPHYSICS_${header}_H__)
    endforeach()
endfunction()
