# It needs nothing but the engine, so that it can be cross-compiled.
add_executable(carom_hashes main.cpp scenes.cpp)
target_link_libraries(carom_hashes PRIVATE carom::carom)

set(run_hashes ${CMAKE_COMMAND} "-DEMULATOR=$<JOIN:$<TARGET_PROPERTY:carom_hashes,CROSSCOMPILING_EMULATOR>, >"
               -DPROGRAM=$<TARGET_FILE:carom_hashes>)
add_test(NAME determinism.same_hashes COMMAND ${run_hashes} -P ${CMAKE_CURRENT_SOURCE_DIR}/compare.cmake)
set_tests_properties(determinism.same_hashes PROPERTIES LABELS determinism COST 1000)

# For when a change is meant to alter the motion.
add_custom_target(update_hashes COMMAND ${run_hashes} -DUPDATE=ON -P ${CMAKE_CURRENT_SOURCE_DIR}/compare.cmake VERBATIM)
add_dependencies(update_hashes carom_hashes)
