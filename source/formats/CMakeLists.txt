include(giflib)
include(libpng)
include(zlib)
petri_layer(formats USES life LIBRARIES GIF::GIF PNG::PNG ZLIB::ZLIB)
