#include "game/player.h"

#include <algorithm>
#include <stdexcept>

#include "base/os/files.h"

namespace petri {
namespace {

KeyChord chord_named(std::string_view name) {
  const std::optional<KeyChord> chord = KeyChord::parse(name);
  if (!chord) throw std::invalid_argument("no such key: " + std::string(name));
  return *chord;
}

}  // namespace

void FakeHost::set_open(Panel panel, bool open) {
  panels.erase(panel);
  if (open) panels.insert(panel);
}

bool FakeHost::close_front_panel() {
  if (panels.empty()) return false;
  panels.erase(panels.begin());
  return true;
}

GameOptions no_arguments() {
  return {.area = {0, 0, 400, 300}, .engine = EngineOptions(), .threaded = false};
}

GameOptions paused_on(const Topology& topology, const Pattern& cells) {
  GameOptions options = no_arguments();
  options.board = NewBoard{.world = {.topology = topology, .cells = cells}};
  options.cell_size_px = 10;
  options.paused = true;
  return options;
}

GameOptions paused_in_window(const Pattern& cells) {
  GameOptions options = paused_on(Topology::torus({40, 30}), cells);
  options.board.value().facts.fits_window = true;
  return options;
}

GameOptions plain_and_paused() {
  GameOptions options = no_arguments();
  options.paused = true;
  return options;
}

Player::Player(const Player& first, GameOptions options) : root_(first.root_) {
  start(std::move(options));
}

Player::Player(GameOptions options) {
  start(std::move(options));
}

void Player::start(GameOptions options) {
  options.folders = UserFolders::under(root_);
  if (!options.threaded) {
    options.clock = [this] { return now_seconds_; };
    options.pacing = PacingPolicy::catching_up(top_speed);
  }
  options.fresh_seed = [this] { return ++seeds_; };
  preferences_ = std::make_unique<Preferences>(options.folders.settings_file());
  game_ = std::make_unique<Game>(std::move(options), *preferences_, host);
  finish();
}

Player& Player::restart(GameOptions options) {
  game_->close();
  return kill_and_restart(std::move(options));
}

Player& Player::kill_and_restart(GameOptions options) {
  game_.reset();
  start(std::move(options));
  return *this;
}

Player& Player::send(const Input& input) {
  game_->handle(input);
  return finish();
}

Player& Player::keys(std::string_view chords) {
  while (!chords.empty()) {
    const std::string_view name = chords.substr(0, chords.find(' '));
    hold(name).let_go(chord_named(name).key);
    chords.remove_prefix(std::min(chords.size(), name.size() + 1));
  }
  return *this;
}

Player& Player::hold(std::string_view chord) {
  return send(KeyPressed{chord_named(chord)});
}

Player& Player::hover(CellPoint cell, bool shift) {
  const Camera& camera = game_->board().camera();
  const int inset = camera.shows_hexagons() ? camera.zoom().pixels / 2 : 0;
  mouse_ = {camera.pixel_of(cell).x + inset, camera.pixel_of(cell).y + inset};
  return send(PointerMoved{mouse_, shift});
}

Player& Player::press(CellPoint cell, Button button) {
  hover(cell);
  return send(ButtonPressed{button, mouse_});
}

Player& Player::open(const std::string& path) {
  game_->board().files.open(path);
  return finish();
}

Player& Player::start_scene(std::string_view name) {
  game_->scenes.start(*find_scene(name));
  return finish();
}

Player& Player::finish() {
  game_->finish();
  return *this;
}

Player& Player::wait(double seconds) {
  for (int frame = 0; frame < static_cast<int>(seconds * 10); ++frame) {
    move_clock(0.1);
    finish();
  }
  return *this;
}

std::vector<std::string> Player::tab_names() const {
  std::vector<std::string> names;
  for (const TabInfo& tab : game_->workspace.tabs()) names.push_back(tab.name);
  return names;
}

std::vector<Pattern> Player::kept_cells() const {
  std::vector<Pattern> all;
  for (const KeptBoard& board : game_->boards.list()) {
    const KeptContents contents = read_kept_board(board);
    all.push_back(Document(contents.board).snapshot().cells);
    if (contents.last_edit) all.push_back(Document(*contents.last_edit).snapshot().cells);
  }
  return all;
}

std::string Player::messages() const {
  std::string all;
  for (const Message& message : game_->messages.visible()) all += message.text + "\n";
  return all;
}

std::string Player::file(std::string_view name, std::string_view contents) const {
  write_file(folder / name, contents);
  return folder / name;
}

}  // namespace petri
