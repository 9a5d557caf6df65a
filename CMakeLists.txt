cmake_minimum_required(VERSION 3.20)
project(marey VERSION 0.1.0 DESCRIPTION "A renderer for mechanics" LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(MAREY_WERROR "Treat warnings as errors" OFF)
option(MAREY_TESTS "Build the tests, if cmocka is installed" ON)
option(MAREY_PHYSICS_ONLY "Build only the layers up to scene and sim, and their tests" OFF)
set(MAREY_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds differently, and chaos turns a last bit into another picture.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra)
if(CMAKE_C_COMPILER_ID MATCHES Clang)
  add_compile_options(-Wno-string-concatenation) # it flags every wrapped string in a table
endif()
add_compile_definitions(_GNU_SOURCE)
if(MAREY_WERROR)
  add_compile_options(-Werror)
endif()
if(MAREY_SANITIZE)
  add_compile_options(-fsanitize=${MAREY_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${MAREY_SANITIZE})
endif()
set(MAREY_SOURCE_WARNINGS -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
if(MAREY_PHYSICS_ONLY)
  set(core_folders "base|expr|schema|ode|model|sim|scene")
  pkg_check_modules(DEPS REQUIRED IMPORTED_TARGET yaml-0.1 sleef)
else()
  set(core_folders "[a-z]+")
  pkg_check_modules(DEPS REQUIRED IMPORTED_TARGET
    libavcodec libavformat libavutil libpng zlib yaml-0.1 pangocairo sleef)
endif()
pkg_check_modules(SDL2 QUIET IMPORTED_TARGET sdl2)

include(cmake/BundleScenes.cmake)

# Everything but the command line. The program and the tests link this archive.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/*.c)
list(FILTER core_sources INCLUDE REGEX "^src/(${core_folders})/")
list(FILTER core_sources EXCLUDE REGEX "^src/cli/")
add_library(marey_core STATIC ${core_sources} ${MAREY_BUNDLED_SCENES})
target_include_directories(marey_core PUBLIC src include)
target_compile_definitions(marey_core PUBLIC MAREY_VERSION="${PROJECT_VERSION}")
target_compile_options(marey_core PRIVATE ${MAREY_SOURCE_WARNINGS})
target_link_libraries(marey_core PUBLIC PkgConfig::DEPS Threads::Threads m)

if(NOT MAREY_PHYSICS_ONLY)
  file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
  add_executable(marey ${cli_sources})
  target_compile_options(marey PRIVATE ${MAREY_SOURCE_WARNINGS})
  target_link_libraries(marey PRIVATE marey_core)

  include(cmake/SharedLibrary.cmake)
  include(cmake/Install.cmake)
  include(cmake/Package.cmake)
endif()

# For tools/bench/run.py; never installed.
add_executable(marey-probe tools/bench/probe.c)
target_compile_options(marey-probe PRIVATE ${MAREY_SOURCE_WARNINGS})
target_link_libraries(marey-probe PRIVATE marey_core)

if(MAREY_TESTS)
  pkg_check_modules(CMOCKA QUIET IMPORTED_TARGET cmocka)
  if(CMOCKA_FOUND)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
