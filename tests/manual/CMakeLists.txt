find_program(TATTER_NODE node)
if(NOT TATTER_NODE)
  message(WARNING "Without Node.js, the manual is not tested")
  return()
endif()

foreach(name Examples Layers References)
  string(TOLOWER ${name} file)
  add_test(NAME Manual.${name} COMMAND ${TATTER_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${file}.test.js)
endforeach()
set_tests_properties(Manual.Examples PROPERTIES
  ENVIRONMENT "TATTER=$<TARGET_FILE:tatter>;CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER}")
