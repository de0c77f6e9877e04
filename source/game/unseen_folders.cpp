#include "game/unseen_folders.h"

#include <algorithm>
#include <cctype>
#include <vector>

namespace petri {
namespace {

struct UnseenPlace {
  std::string path;
  std::string_view words;
  bool has_players_files = false;  // Whether the names in it mean anything to the player.
};

// Each comes before any that it lies in.
std::vector<UnseenPlace> unseen_places(const HostTraits& traits) {
  constexpr std::string_view storage = "the browser's storage";
  std::vector<UnseenPlace> places{{traits.download_folder, "your downloads", true},
                                  {traits.upload_folder, "the files that you opened", true}};
  if (const std::optional<UserFolders>& own = traits.unseen_folders) {
    places.insert(places.end(), {{own->rules(), "your rules", true},
                                 {own->patterns(), "your patterns", true},
                                 {own->settings_file(), "your settings"}});
    for (const std::string& folder : {own->config, own->state, own->data}) {
      places.push_back({folder, storage});
      places.push_back({folder.substr(0, folder.rfind('/')), storage});
    }
  }
  std::erase_if(places, [](const UnseenPlace& place) { return place.path.empty(); });
  std::ranges::stable_sort(places, std::greater(),
                           [](const UnseenPlace& place) { return place.path.size(); });
  return places;
}

bool is_in_own_name(char mark) {
  return std::isalnum(static_cast<unsigned char>(mark)) != 0 || mark == '-' || mark == '_';
}

bool is_in_own_path(char mark) {
  return is_in_own_name(mark) || mark == '/' || mark == '.';
}

}  // namespace

std::string without_unseen_folders(std::string_view text, const HostTraits& traits) {
  const std::vector<UnseenPlace> places = unseen_places(traits);
  std::string shown;
  while (!text.empty()) {
    const auto place = std::ranges::find_if(places, [&](const UnseenPlace& each) {
      return text.starts_with(each.path) &&
             (text.size() == each.path.size() || !is_in_own_name(text[each.path.size()]));
    });
    // The same letters in the middle of an address, or of another path, are not that folder.
    if (place == places.end() || (!shown.empty() && is_in_own_path(shown.back()))) {
      shown += text.front();
      text.remove_prefix(1);
      continue;
    }
    text.remove_prefix(place->path.size());
    if (!text.starts_with('/')) {
      shown += place->words;
    } else if (place->has_players_files) {
      text.remove_prefix(1);
    } else {
      shown += text.starts_with("/board-") ? "a kept board" : place->words;
      text.remove_prefix(std::ranges::find_if_not(text, is_in_own_path) - text.begin());
    }
  }
  return shown;
}

}  // namespace petri
