# Makes petri_font, which holds a font file's bytes, so that the binary runs from any folder.
find_file(PETRI_FONT
  NAMES Inter-Medium.otf Inter-Medium.ttf Inter-Regular.otf Inter-Regular.ttf
  PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts "$ENV{HOME}/Library/Fonts"
  PATH_SUFFIXES opentype/inter truetype/inter inter rsms-inter-fonts OTF TTF
  NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
  DOC "The TrueType or OpenType font to embed")
if(NOT EXISTS "${PETRI_FONT}" OR IS_DIRECTORY "${PETRI_FONT}")
  message(FATAL_ERROR "No font to embed (${PETRI_FONT}): install fonts-inter, or name a TrueType "
                      "or OpenType file with -DPETRI_FONT=FILE")
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PETRI_FONT}")

# One string literal compiles many times faster than an array of numbers.
file(READ "${PETRI_FONT}" font_hex HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" font_literal "${font_hex}")
configure_file(font.cpp.in font.cpp @ONLY)

add_library(petri_font STATIC "${CMAKE_CURRENT_BINARY_DIR}/font.cpp")
target_compile_options(petri_font PRIVATE -Wno-overlength-strings)
