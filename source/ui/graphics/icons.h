#pragma once

#include <array>
#include <string_view>

namespace petri {

// A drawing in the language of drawing_mask(). Fonts lack most of these, or draw them unevenly.
using Icon = std::string_view;

namespace icons {

inline constexpr Icon play = "F 8.5 5.5 19 12 8.5 18.5";
inline constexpr Icon pause = "F 7.5 6 9.5 6 9.5 18 7.5 18 F 14.5 6 16.5 6 16.5 18 14.5 18";
inline constexpr Icon step = "F 6.5 7 14 12 6.5 17 L 17.5 6.5 17.5 17.5";
inline constexpr Icon step_back = "F 17.5 7 10 12 17.5 17 L 6.5 6.5 6.5 17.5";
inline constexpr Icon restart = "A 12 12 7.5 -150 160 L 4.5 4 4.5 9 9.5 9";
inline constexpr Icon top_speed = "F 13 4 6.5 13 12 13 11 20 17.5 11 12 11";
inline constexpr Icon gauge = "A 12 14 8.5 150 390 L 12 14 16 9 D 12 14 1.6";
inline constexpr Icon pulse = "L 3 12 7.5 12 10 5 14 19 16.5 12 21 12";
inline constexpr Icon clear =
    "L 4.5 7 19.5 7 L 9 7 9.5 4 14.5 4 15 7 L 6.5 7 7.3 20 16.7 20 17.5 7 "
    "L 10.3 11 10.3 16 L 13.7 11 13.7 16";
inline constexpr Icon random =
    "R 4.2 4.2 15.6 15.6 D 8.4 8.4 1.35 D 15.6 8.4 1.35 D 12 12 1.35 D 8.4 15.6 1.35 "
    "D 15.6 15.6 1.35";
inline constexpr Icon undo =
    "L 8.5 5 4.5 9 8.5 13 L 4.5 9 14.5 9 A 14.5 14 5 -90 90 L 14.5 19 10 19";
inline constexpr Icon redo =
    "L 15.5 5 19.5 9 15.5 13 L 19.5 9 9.5 9 A 9.5 14 5 90 270 L 9.5 19 14 19";

inline constexpr Icon dropper =
    "L 4.5 19.5 5.5 16 13 8.5 15.5 11 8 18.5 4.5 19.5 L 12 6.5 17.5 12 F 14 8 17.5 4.5 19.5 6.5 16 "
    "10";
inline constexpr Icon pencil = "L 4 20 5 15 16 4 20 8 9 19 4 20 L 13.3 6.7 17.3 10.7";
inline constexpr Icon eraser =
    "L 8 19.5 3.5 15 14 4.5 20.5 11 12 19.5 L 8 19.5 20 19.5 L 8.5 10 15 16.5";
inline constexpr Icon glider =
    "D 12 5.5 2.6 D 18.5 12 2.6 D 5.5 18.5 2.6 D 12 18.5 2.6 D 18.5 18.5 2.6";
inline constexpr Icon select =
    "L 4.2 7.5 4.2 4.2 7.5 4.2 L 16.5 4.2 19.8 4.2 19.8 7.5 L 19.8 16.5 19.8 19.8 16.5 19.8 "
    "L 7.5 19.8 4.2 19.8 4.2 16.5 L 11 4.2 13 4.2 L 11 19.8 13 19.8 L 4.2 11 4.2 13 "
    "L 19.8 11 19.8 13";
inline constexpr Icon label = "L 5.5 7.5 5.5 5 18.5 5 18.5 7.5 L 12 5 12 19 L 9 19 15 19";
inline constexpr Icon line = "L 6 18 18 6 D 5.5 18.5 2.2 D 18.5 5.5 2.2";
inline constexpr Icon rectangle = "R 4.2 6.6 15.6 10.8";
inline constexpr Icon circle = "A 12 12 8 0 360";
inline constexpr Icon sprout =
    "L 12 20.5 12 11 A 5.5 12.5 6.5 -90 0 A 12 6 6.5 90 180 A 19.5 11 7.5 180 270 A 12 3.5 7.5 0 "
    "90";
inline constexpr Icon scenes = "R 4.2 8 15.6 11.8 L 7 4.4 17 4.4 F 10.7 11.7 14.2 13.9 10.7 16.1";
// By Symmetry.
inline constexpr std::array<Icon, 7> symmetries{
    "L 12 4 12 6 L 12 11 12 13 L 12 18 12 20 D 6.5 12 2.4",
    "L 12 4 12 20 D 6.5 12 2.4 D 17.5 12 2.4",
    "L 4 12 20 12 D 12 6.5 2.4 D 12 17.5 2.4",
    "L 12 4 12 20 L 4 12 20 12 D 7 7 2 D 17 7 2 D 7 17 2 D 17 17 2",
    "A 12 12 7 -90 30 A 12 12 7 90 210 D 12 5 2.2 D 12 19 2.2",
    "L 12 5 12 19 7 19 L 12 5 17 5 L 5 7 5 12 19 12 19 17",
    "L 12 4 12 20 L 4 12 20 12 L 6.3 6.3 17.7 17.7 L 17.7 6.3 6.3 17.7"};
inline constexpr Icon spray =
    "R 5.4 11.4 7.2 9 L 7.5 11 7.5 7 10.5 7 10.5 11 D 14.5 7 1.1 D 17.5 4.5 1.1 D 17.5 9.5 1.1 "
    "D 20.8 7 1.1 D 21 2.6 1.1 D 21 11.8 1.1";
inline constexpr Icon pour =
    "L 7.6 8.2 12 3 16.4 8.2 A 12 11 5.2 -32 212 D 5.5 19.5 1.25 D 12 20.8 1.25 D 18.5 19.5 1.25";
inline constexpr Icon hand =
    "L 8.4 14.5 8.4 5.5 L 12 11.5 12 3.8 L 15.6 11.5 15.6 5 L 19.2 8 19.2 15 "
    "A 13.4 15 5.8 0 140 L 9 18.8 4 12.5";

inline constexpr Icon north_east = "L 7 17 17 7 L 9 7 17 7 17 15";
inline constexpr Icon south_east = "L 7 7 17 17 L 9 17 17 17 17 9";
inline constexpr Icon south_west = "L 17 7 7 17 L 15 17 7 17 7 9";
inline constexpr Icon north_west = "L 17 17 7 7 L 15 7 7 7 7 15";

inline constexpr Icon turn = "A 12 12 7.5 20 330 L 19.5 4 19.5 9 14.5 9";
inline constexpr Icon flip_across =
    "L 12 3.5 12 20.5 F 3.5 16.5 8 7.5 8 16.5 L 20.5 16.5 16 7.5 16 16.5 20.5 16.5";
inline constexpr Icon flip_down =
    "L 3.5 12 20.5 12 F 16.5 3.5 7.5 8 16.5 8 L 16.5 20.5 7.5 16 16.5 16 16.5 20.5";
inline constexpr Icon cut =
    "A 6.5 17 2.8 0 360 A 17.5 17 2.8 0 360 L 8.2 14.6 17 4 L 15.8 14.6 7 4";
inline constexpr Icon copy = "R 9 9 10.8 10.8 L 5.5 15 4.2 15 4.2 4.2 15 4.2 15 5.5";
inline constexpr Icon paste = "L 8.5 5.4 5.4 5.4 5.4 20.5 18.6 20.5 18.6 5.4 15.5 5.4 R 9 3.5 6 4";

inline constexpr Icon library = "R 4.2 4.2 6 6 R 13.8 4.2 6 6 R 4.2 13.8 6 6 A 16.8 16.8 3.3 0 360";
inline constexpr Icon folder = "L 3.5 5.4 9.5 5.4 11.5 8 20.5 8 20.5 18.6 3.5 18.6 3.5 5.4";
inline constexpr Icon file =
    "L 6 3.5 14 3.5 18.5 8 18.5 20.5 6 20.5 6 3.5 L 13.5 4 13.5 8.5 18 8.5";
inline constexpr Icon save =
    "L 12 4 12 15 L 7.5 10.5 12 15 16.5 10.5 L 4.2 15.5 4.2 19.8 19.8 19.8 19.8 15.5";
inline constexpr Icon picture = "R 4.2 4.2 15.6 15.6 D 9 9 1.6 L 6 19.5 15 11.5 19.5 15.5";
inline constexpr Icon board = "R 4.2 4.2 15.6 15.6 L 12 4.2 12 19.8 L 4.2 12 19.8 12";
inline constexpr Icon boards =
    "R 4.2 9 10.8 10.8 L 9 5.5 9 4.2 19.8 4.2 19.8 15 18.5 15 D 7.8 16.2 1.2 D 11.4 12.6 1.2";
inline constexpr Icon rule =
    "L 9 3.8 15 3.8 L 10 4 10 10 4.5 20 19.5 20 14 10 14 4 L 7.5 15 16.5 15";
inline constexpr Icon graph = "L 4.2 4.2 4.2 19.8 19.8 19.8 L 8 15 11.5 10 14.5 13 19.5 6.5";
inline constexpr Icon census =
    "L 9 6.6 20 6.6 L 9 12 17 12 L 9 17.4 13 17.4 D 4.8 6.6 1.4 D 4.8 12 1.4 D 4.8 17.4 1.4";
inline constexpr Icon film = "R 4.2 5.4 15.6 13.2 F 10.5 9.5 14.5 12 10.5 14.5";
inline constexpr Icon moon = "A 12 12 8 5 265 A 16.3 7.7 6.2 53 217";
inline constexpr Icon clock = "A 12 12 8.3 0 360 L 12 7.5 12 12 15 14";
inline constexpr Icon target =
    "A 12 12 6.5 0 360 D 12 12 1.7 L 12 2.5 12 5 L 12 19 12 21.5 L 2.5 12 5 12 L 19 12 21.5 12";
inline constexpr Icon fit =
    "R 9 9 6 6 L 4.2 8 4.2 4.2 8 4.2 L 16 4.2 19.8 4.2 19.8 8 L 19.8 16 19.8 19.8 16 19.8 L 8 19.8 "
    "4.2 19.8 4.2 16";
inline constexpr Icon fullscreen =
    "L 14 4.2 19.8 4.2 19.8 10 L 19.5 4.5 14 10 L 10 19.8 4.2 19.8 4.2 14 L 4.5 19.5 10 14";
inline constexpr Icon settings =
    "L 4 7.8 12 7.8 A 15 7.8 2.6 0 360 L 18 7.8 20 7.8 L 4 16.2 6 16.2 A 9 16.2 2.6 0 360 L 12 "
    "16.2 20 16.2";
inline constexpr Icon search = "A 10.5 10.5 6.2 0 360 L 15.2 15.2 20 20";
inline constexpr Icon sparkle =
    "L 12 3.5 14.2 9.8 20.5 12 14.2 14.2 12 20.5 9.8 14.2 3.5 12 9.8 9.8 12 3.5";
inline constexpr Icon help =
    "A 12 12 8.8 0 360 A 12 9.8 2.5 190 420 L 13.2 12 12 13.2 D 12 16.5 1.1";
inline constexpr Icon info = "A 12 12 8.8 0 360 L 12 11.3 12 16.3 D 12 7.9 1.15";
inline constexpr Icon warning = "L 12 3.8 21.3 19.8 2.7 19.8 12 3.8 L 12 10 12 13.6 D 12 16.7 1.1";
inline constexpr Icon quit = "A 12 13 7.3 -50 230 L 12 3.5 12 12";
inline constexpr Icon menu = "L 4.5 6.6 19.5 6.6 L 4.5 12 19.5 12 L 4.5 17.4 19.5 17.4";
inline constexpr Icon close = "L 6.5 6.5 17.5 17.5 L 17.5 6.5 6.5 17.5";
inline constexpr Icon check = "L 5.5 12.5 10 17 18.5 7.5";
inline constexpr Icon minus = "L 6.5 12 17.5 12";
inline constexpr Icon plus = "L 6.5 12 17.5 12 L 12 6.5 12 17.5";
inline constexpr Icon home =
    "L 3.5 11.5 12 4 20.5 11.5 L 6 10 6 19.8 18 19.8 18 10 L 12 19.5 12 15";
inline constexpr Icon left = "L 14.5 6.5 9 12 14.5 17.5";
inline constexpr Icon right = "L 9.5 6.5 15 12 9.5 17.5";
inline constexpr Icon down = "L 6.5 9.5 12 15 17.5 9.5";
inline constexpr Icon more = "D 5 12 1.9 D 12 12 1.9 D 19 12 1.9";
inline constexpr Icon open_outside =
    "L 10 5.4 5.4 5.4 5.4 18.6 18.6 18.6 18.6 14 L 14 4.5 19.5 4.5 19.5 10 L 19.5 4.5 11.5 12.5";
inline constexpr Icon code = "L 8.5 7 3.5 12 8.5 17 L 15.5 7 20.5 12 15.5 17";
inline constexpr Icon up = "L 12 19 12 5 L 6 11 12 5 18 11";

}  // namespace icons
}  // namespace petri
