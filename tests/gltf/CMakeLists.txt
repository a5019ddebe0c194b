# The files are read by other people's code, which is on npm.
find_program(TATTER_NODE node)
find_program(TATTER_NPM npm)
if(NOT TATTER_NODE OR NOT TATTER_NPM)
  message(WARNING "Without Node.js, glTF is not tested")
  return()
endif()

add_executable(gltf_export export.c)
target_link_libraries(gltf_export PRIVATE tatter::tatter)

add_test(NAME Gltf.Packages COMMAND ${TATTER_NPM} ci --no-audit --no-fund --prefer-offline
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(Gltf.Packages PROPERTIES FIXTURES_SETUP gltf_packages)
add_test(NAME Gltf.Clips COMMAND ${TATTER_NODE} --test clips.test.js
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(Gltf.Clips PROPERTIES
  FIXTURES_REQUIRED gltf_packages
  ENVIRONMENT "TATTER=$<TARGET_FILE:tatter>;TATTER_EXPORT=$<TARGET_FILE:gltf_export>")
