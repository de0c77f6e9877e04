include(tomlplusplus)
petri_layer(storage USES formats LIBRARIES tomlplusplus::tomlplusplus)
