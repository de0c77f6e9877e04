#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace petri {

// Where a file panel is, and what is there. Text that the player types may hold a path, whose
// folder part then counts from the current folder, or from home after "~/".
class FolderBrowser {
 public:
  struct Entry {
    std::string name;
    bool is_folder = false;
    std::string path;  // Only if it is not in the folder that is listed.

    friend bool operator==(const Entry&, const Entry&) = default;
  };
  using NameTest = std::function<bool(std::string_view)>;

  // Starts in the folder that holds `path`, or the working folder. Only files that pass
  // `lists_file` are listed.
  FolderBrowser(const std::string& path, NameTest lists_file);

  // Follows the typed text's folder part. With `filters`, lists only the names that hold the rest.
  void type(std::string_view text, bool filters);
  // Makes it the current folder, with nothing typed.
  void enter(std::string_view folder);

  // Lists these in place of the folder, until anything is typed or entered.
  void list_instead(std::vector<Entry> entries) { entries_ = std::move(entries); }

  // The folder that is listed.
  const std::string& folder() const { return listed_folder_; }
  // Folders first, then files, each in order of name; the parent leads when nothing is filtered.
  const std::vector<Entry>& entries() const { return entries_; }
  // Why the folder cannot be listed, or empty.
  const std::string& problem() const { return problem_; }

  std::string path_of(const Entry& entry) const;
  // The absolute path that typed text stands for.
  std::string resolve(std::string_view text) const;

 private:
  void read_folder();

  NameTest lists_file_;
  std::string current_folder_;
  std::string listed_folder_;
  std::vector<Entry> all_;
  std::vector<Entry> entries_;
  std::string problem_;
};

// Each is false for a path that cannot be examined.
bool is_folder(const std::string& path);
bool is_plain_file(const std::string& path);

// What follows the last separator, and all before that.
std::string_view name_in_path(std::string_view path);
std::string_view folder_in_path(std::string_view path);

inline constexpr char path_separators[] = {'/', std::filesystem::path::preferred_separator, '\0'};

}  // namespace petri
