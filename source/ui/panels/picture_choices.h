#pragma once

#include "game/board/files/picture_export.h"
#include "ui/widgets/widgets.h"

namespace petri {

// Cuts the rows that say how a picture is made off `body`.
void choose_picture(Widgets& ui, Box& body, PictureExport::Choices& choices,
                    const Theme& usual_theme, bool is_film);

}  // namespace petri
