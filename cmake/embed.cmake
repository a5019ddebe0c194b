# Script behind tatter_embed: wraps the text of `input` in a C++ constant.
file(READ ${input} text)
file(WRITE ${output} "#include <string_view>
namespace tatter::embedded {
extern const std::string_view ${symbol};
const std::string_view ${symbol} = R\"embedded(${text})embedded\";
}
")
