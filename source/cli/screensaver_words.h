#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace petri {

// The arguments, with those that a system gives its screensavers turned into Petri's own flags:
// XScreenSaver's -root and -window-id, and for a program named NAME.scr, Windows' /s, /p and /c.
std::vector<std::string> with_screensaver_flags(std::string_view program,
                                                std::vector<std::string> words);

}  // namespace petri
