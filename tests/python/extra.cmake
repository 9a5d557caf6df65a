# The package needs NumPy. Debian installs that for its own Python, which may not be the first found.
# A sanitizer's runtime cannot be loaded into a Python that is already running.
set(python_with_numpy "")
foreach(python IN ITEMS /usr/bin/python3 ${Python3_EXECUTABLE})
  execute_process(COMMAND ${python} -c "import numpy" RESULT_VARIABLE failed ERROR_QUIET)
  if(NOT failed)
    set(python_with_numpy ${python})
  endif()
endforeach()
if(NOT MAREY_SANITIZE)
  add_test(NAME python_package
    COMMAND "${python_with_numpy}" -B ${CMAKE_CURRENT_LIST_DIR}/check_package.py)
  set_tests_properties(python_package PROPERTIES ENVIRONMENT
    "MAREY=$<TARGET_FILE:marey>;MAREY_LIBRARY=$<TARGET_FILE:marey_shared>;PYTHONPATH=${PROJECT_SOURCE_DIR}/python:${CMAKE_CURRENT_SOURCE_DIR}/support")
endif()
