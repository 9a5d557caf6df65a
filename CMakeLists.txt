cmake_minimum_required(VERSION 3.20)
project(marey VERSION 0.1.0 DESCRIPTION "A renderer for mechanics" LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(MAREY_WERROR "Treat warnings as errors" OFF)
option(MAREY_TESTS "Build the tests, if cmocka is installed" ON)
set(MAREY_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds differently, and chaos turns a last bit into another picture.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra)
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
pkg_check_modules(DEPS REQUIRED IMPORTED_TARGET
  libavcodec libavformat libavutil libpng zlib yaml-0.1 pangocairo sleef)
pkg_check_modules(SDL2 QUIET IMPORTED_TARGET sdl2)

include(cmake/BundleScenes.cmake)

# Everything but the command line. The program and the tests link this archive.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER core_sources EXCLUDE REGEX "/src/cli/[^/]*$")
add_library(marey_core STATIC ${core_sources} ${MAREY_BUNDLED_SCENES})
target_include_directories(marey_core PUBLIC src include)
target_compile_definitions(marey_core PUBLIC MAREY_VERSION="${PROJECT_VERSION}")
target_compile_options(marey_core PRIVATE ${MAREY_SOURCE_WARNINGS})
target_link_libraries(marey_core PUBLIC PkgConfig::DEPS Threads::Threads m)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
if(cli_sources)
  add_executable(marey ${cli_sources})
  target_compile_options(marey PRIVATE ${MAREY_SOURCE_WARNINGS})
  target_link_libraries(marey PRIVATE marey_core)
endif()

if(MAREY_TESTS)
  pkg_check_modules(CMOCKA QUIET IMPORTED_TARGET cmocka)
  if(CMOCKA_FOUND)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
