# What `cmake --install` puts where. Nothing records the prefix, so an installed tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(data ${CMAKE_INSTALL_DATADIR})
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

# Dependencies outside the system's folders, such as a conda environment's, stay findable.
set_target_properties(marey marey_shared PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS marey)
install(TARGETS marey_shared EXPORT marey INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/marey TYPE INCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/marey)
install(EXPORT marey NAMESPACE marey:: FILE marey-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(${generated}/marey-config-version.cmake
  COMPATIBILITY AnyNewerVersion)
install(FILES ${generated}/marey-config-version.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
file(RELATIVE_PATH prefix_to_lib ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH prefix_to_include ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/marey.pc.in ${generated}/marey.pc @ONLY)
install(FILES ${generated}/marey.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The Python package, where Debian looks for it. pip takes only the library from here.
install(DIRECTORY python/marey DESTINATION lib/python3/dist-packages PATTERN __pycache__ EXCLUDE)
install(FILES $<TARGET_FILE:marey_shared> DESTINATION marey
  RENAME $<TARGET_SONAME_FILE_NAME:marey_shared> COMPONENT wheel EXCLUDE_FROM_ALL)

install(DIRECTORY scenes DESTINATION ${data}/marey)
install(FILES docs/scene.schema.json DESTINATION ${data}/marey)
install(DIRECTORY docs examples TYPE DOC)
install(DIRECTORY renders/gallery DESTINATION ${CMAKE_INSTALL_DOCDIR}/renders)
install(FILES README.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

# The rest is printed by the program, which a cross-compiling machine may be unable to run.
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  return()
endif()

function(print_into name)
  add_custom_command(OUTPUT ${generated}/${name}
    COMMAND marey ${ARGN} > ${generated}/${name} DEPENDS marey VERBATIM)
  set(printed ${printed} ${generated}/${name} PARENT_SCOPE)
endfunction()
print_into(marey.1 manual)
print_into(marey.bash completion bash)
print_into(_marey completion zsh)
print_into(marey.fish completion fish)
add_custom_target(marey_printed ALL DEPENDS ${printed})

install(FILES ${generated}/marey.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/marey.bash DESTINATION ${data}/bash-completion/completions RENAME marey)
install(FILES ${generated}/marey.fish DESTINATION ${data}/fish/vendor_completions.d)
install(FILES ${generated}/_marey DESTINATION ${data}/zsh/site-functions)
