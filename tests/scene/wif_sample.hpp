// A small draft for tests to change.
#pragma once

#include <string>

namespace tatter::test {

// With the first `from` replaced by `to`. What is added at the end goes into [TREADLING].
inline std::string sample_wif(const std::string& from = "", const std::string& to = "") {
    std::string text = R"([WIF]
Version=1.1
[WEAVING]
Shafts=4
Treadles=4
Rising Shed=true
[WARP]
Threads=5
Color=1
Units=Inches
Spacing=0.05
[WEFT]
Threads=3
Color=2
[COLOR PALETTE]
Range=0,255
[COLOR TABLE]
1=255,0,51
2=0,102,0

[THREADING]
1=1
2=2
3=3
4=4
5=1
[TIEUP]
1=1,2
2=2,3
3=3,4
4=1,4
[TREADLING]
1=1
2=2
3=3
)";
    text.replace(text.find(from), from.size(), to);
    return text;
}

}  // namespace tatter::test
