// The command that checks the files which the plugin has written.
#pragma once

#include <string>

namespace hunch::unreal {

// A path as one word of a command, whatever it holds.
inline std::string as_one_word(const std::string &path, bool is_windows) {
    // On Windows, only PowerShell's single quotes keep all of these as text.
    if (is_windows && path.find_first_of("$`%") == path.npos) return '"' + path + '"';
    std::string word = "'";
    for (const char letter : path) word += letter != '\'' ? std::string(1, letter) : is_windows ? "''" : "'\\''";
    return word + "'";
}

// `stem` is the files' path, less their extensions.
inline std::string check_command(const std::string &stem, bool is_windows) {
    const auto file = [&](const char *extension) { return as_one_word(stem + extension, is_windows); };
    return "hunch check " + file(".hunchlevel") + " --world " + file(".hunchsave") + " --out " + file(".html");
}

} // namespace hunch::unreal
