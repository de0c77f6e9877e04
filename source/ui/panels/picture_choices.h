#pragma once

#include "game/last_choices.h"
#include "ui/widgets/widgets.h"

namespace petri {

// Cuts the rows that say how a picture is made off `body`.
void choose_picture(Widgets& ui, Box& body, PictureChoices& choices, const Theme& usual_theme,
                    bool is_film);

}  // namespace petri
