# A project of its own, built against an installed Marey.
cmake_minimum_required(VERSION 3.20)
project(swing LANGUAGES C)

find_package(marey 0.1 REQUIRED)
add_executable(swing swing.c)
target_link_libraries(swing PRIVATE marey::marey)
