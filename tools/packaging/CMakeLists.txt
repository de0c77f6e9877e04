# What `cmake --install` puts in place, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)
set(share "${CMAKE_INSTALL_DATADIR}")

install(TARGETS petri)
install(FILES petri.desktop DESTINATION "${share}/applications")
install(FILES petri.svg DESTINATION "${share}/icons/hicolor/scalable/apps")
install(FILES petri.xml DESTINATION "${share}/mime/packages")
install(FILES petri-screensaver.xml DESTINATION "${share}/xscreensaver/config" RENAME petri.xml)
install(FILES petri.bash DESTINATION "${share}/bash-completion/completions" RENAME petri)
install(FILES petri.fish DESTINATION "${share}/fish/vendor_completions.d")
# Debian's zsh looks in vendor-completions under /usr, and in site-functions under /usr/local.
install(FILES petri.zsh DESTINATION "${share}/zsh/site-functions" RENAME _petri)
install(FILES petri.zsh DESTINATION "${share}/zsh/vendor-completions" RENAME _petri)

# Debian wants these two compressed, with no name or time inside.
function(petri_install_gzipped file name folder)
  set(packed "${CMAKE_CURRENT_BINARY_DIR}/${name}.gz")
  execute_process(COMMAND gzip -9n INPUT_FILE "${file}" OUTPUT_FILE "${packed}" COMMAND_ERROR_IS_FATAL ANY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  install(FILES "${packed}" DESTINATION "${folder}")
endfunction()
petri_install_gzipped("${PROJECT_SOURCE_DIR}/docs/petri.1" petri.1 "${CMAKE_INSTALL_MANDIR}/man1")
petri_install_gzipped("${CMAKE_CURRENT_SOURCE_DIR}/changelog" changelog "${CMAKE_INSTALL_DOCDIR}")

# These keep their places, so that the links between them hold.
foreach(file README.md CHANGELOG.md LICENSE third_party/NOTICES.md fonts/LICENSE.txt)
  get_filename_component(folder "${CMAKE_INSTALL_DOCDIR}/${file}" DIRECTORY)
  install(FILES "${PROJECT_SOURCE_DIR}/${file}" DESTINATION "${folder}")
endforeach()
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" TYPE DOC PATTERN petri.1 EXCLUDE)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" TYPE DOC RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Petri authors <petri@example.org>")
set(CPACK_PACKAGE_DESCRIPTION
    "Draw on the board while it runs, open the pattern files of other Life
programs, and run billions of cells or trillions of generations, with or
without a window.")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science) # In "games", the program would have to leave /usr/bin.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON) # The dependencies are read from the binary.
# The library panel lists Golly's patterns, the gpu engine loads Vulkan, and ffmpeg writes videos.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, golly, libvulkan1")
include(CPack)
