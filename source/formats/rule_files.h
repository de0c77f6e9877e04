#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "formats/rule_search.h"

// The files in which Golly keeps a rule, whether they lie in a folder or in a zip file.
namespace petri {

// In the order in which they are tried. The later ones are older: each is one section of a .rule
// file without its heading, and leaves its colours to NAME.colors.
inline constexpr std::array<std::string_view, 3> rule_extensions{".rule", ".table", ".tree"};

// Which of those the path ends in, in any letter case. Empty if none.
std::string_view rule_extension_of(std::string_view path);
bool is_older_rule_file(std::string_view path);

// A file's bytes, or nothing if there is no such file.
using FileFinder = std::function<std::optional<std::string>(const std::string& path)>;

// The rule's file as the text of one .rule file, with what it leaves to the files beside it.
std::optional<AttachedRule> gather_rule_file(const std::string& path, const FileFinder& bytes_at);

}  // namespace petri
