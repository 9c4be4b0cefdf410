// Which class of a Java or Kotlin source is started.
#pragma once

#include <string>
#include <string_view>

namespace gauntlet {

struct JvmClasses {
    std::string file_stem;   // javac insists on the public class's name
    std::string main_class;  // with its package
    bool has_main = false;
};

// Of several classes with a main: the `wanted` one, then Main, then the public one, then the first.
JvmClasses java_classes(std::string_view source, std::string_view wanted);

// A main outside any class belongs to one that is named after the file.
JvmClasses kotlin_classes(std::string_view source, const std::string& file_stem);

// TwiceKt for twice.
std::string kotlin_class_of_file(std::string file_stem);

}  // namespace gauntlet
