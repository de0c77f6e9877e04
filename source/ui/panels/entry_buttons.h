#pragma once

#include <optional>
#include <string>

#include "ui/widgets/scroll_list.h"
#include "ui/widgets/text_editor.h"

// The buttons that rename and delete an entry of a list. They lie on the entry, whose list takes
// the click, since on the way to a button anywhere else the pointer would select other entries.
namespace petri {

enum class EntryAction { Use, Rename, Delete };

// Of the two side by side.
float entry_buttons_width(const Widgets& ui);
void draw_entry_buttons(Widgets& ui, const ScrollList& list, const Box& buttons);

// F2 or Delete. Call it before the list's search field, which keeps Delete while it has a use for
// it.
std::optional<EntryAction> take_entry_key(Widgets& ui, const TextEditor& search);
// For a long press on an entry: the name of the button that it is on, or else `otherwise`.
std::string entry_button_name(const Widgets& ui, const Box& buttons, std::string otherwise);
// For an entry that its list has just picked.
EntryAction picked_action(const Widgets& ui, const Box& buttons);

}  // namespace petri
