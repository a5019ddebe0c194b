# Script behind tatter_embed: wraps the text of `input` in a C++ constant.
file(READ ${input} text)
# A page downloads its shaders, so there they lose their comments and indentation.
if(for_web AND input MATCHES "\\.wgsl$")
  string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
  string(REGEX REPLACE "\n[ \n]+" "\n" text "${text}")
  string(REGEX REPLACE " (\\*|\\+|->) " "\\1" text "${text}")
  string(REGEX REPLACE "([,:]) " "\\1" text "${text}")
endif()
file(WRITE ${output} "#include <string_view>
namespace tatter::embedded {
extern const std::string_view ${symbol};
const std::string_view ${symbol} = R\"embedded(${text})embedded\";
}
")
