# The files that match a pattern, in the folders whose layers are being built.
function(find_test_files result pattern)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */${pattern})
  list(FILTER files INCLUDE REGEX "^(${core_folders}|scenes)/")
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# Each tests/FOLDER/test_NAME.c is a cmocka program, and the CTest test FOLDER_NAME.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC marey_core PkgConfig::CMOCKA)
target_compile_definitions(test_support PUBLIC
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" MAREY_PROGRAM="${PROJECT_BINARY_DIR}/marey")
if(CMOCKA_VERSION VERSION_GREATER_EQUAL 2) # it deprecates assertions that 1.1 has no other name for
  target_compile_options(test_support PUBLIC -Wno-deprecated-declarations)
endif()

find_test_files(test_sources test_*.c)
foreach(source IN LISTS test_sources)
  string(REGEX REPLACE "/test_(.*)\\.c$" "_\\1" name ${source})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# Each tests/FOLDER/test_NAME.py is a unittest module that drives the program as a user does.
find_package(Python3 QUIET COMPONENTS Interpreter)
if(TARGET marey)
  find_test_files(test_scripts test_*.py)
endif()
foreach(script IN LISTS test_scripts)
  string(REGEX REPLACE "/test_(.*)\\.py$" "_\\1" name ${script})
  add_test(NAME ${name} COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "MAREY=${PROJECT_BINARY_DIR}/marey;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support")
endforeach()

# A folder that needs more says so in its own extra.cmake.
find_test_files(extras extra.cmake)
foreach(extra IN LISTS extras)
  include(${extra})
endforeach()

get_property(all_tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${all_tests} APPEND PROPERTY ENVIRONMENT
  "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.supp:print_suppressions=0")
