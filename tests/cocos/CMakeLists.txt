# The module is switched into a stand-in for Cocos2d-x, by the call that a game makes.
add_subdirectory(stand_in)
carom_replace_cocos2dx_physics(cocos2d_stand_in)

file(GLOB cocos_tests CONFIGURE_DEPENDS *_test.cpp)
carom_add_test_program(cocos ${cocos_tests})
target_link_libraries(carom_cocos_tests PRIVATE cocos2d_stand_in)
