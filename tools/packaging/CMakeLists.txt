# What `cmake --install` puts in place, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)
set(share "${CMAKE_INSTALL_DATADIR}")

install(TARGETS petri)
install(FILES petri.desktop DESTINATION "${share}/applications")
install(FILES petri.svg DESTINATION "${share}/icons/hicolor/scalable/apps")
install(FILES petri.xml DESTINATION "${share}/mime/packages")
install(FILES petri.bash DESTINATION "${share}/bash-completion/completions" RENAME petri)
install(FILES petri.fish DESTINATION "${share}/fish/vendor_completions.d")
# Debian's zsh looks in vendor-completions under /usr, and in site-functions under /usr/local.
install(FILES petri.zsh DESTINATION "${share}/zsh/site-functions" RENAME _petri)
install(FILES petri.zsh DESTINATION "${share}/zsh/vendor-completions" RENAME _petri)
install(FILES "${PROJECT_SOURCE_DIR}/docs/petri.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")

# These keep their places, so that the links between them hold.
foreach(file README.md LICENSE third_party/NOTICES.md fonts/LICENSE.txt)
  get_filename_component(folder "${CMAKE_INSTALL_DOCDIR}/${file}" DIRECTORY)
  install(FILES "${PROJECT_SOURCE_DIR}/${file}" DESTINATION "${folder}")
endforeach()
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" TYPE DOC PATTERN petri.1 EXCLUDE)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" TYPE DOC RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Petri authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Draw on the board while it runs, open the pattern files of other Life programs,
and run billions of cells or trillions of generations, with or without a window.")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON) # The dependencies are read from the binary.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS golly) # The library panel lists its patterns.
include(CPack)
