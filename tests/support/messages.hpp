// Assertions on what users are told.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace tatter::test {

inline testing::AssertionResult mentions(const std::string& text,
                                         const std::vector<std::string>& parts) {
    for (const std::string& part : parts) {
        if (text.find(part) == std::string::npos) {
            return testing::AssertionFailure() << "no \"" << part << "\" in: " << text;
        }
    }
    return testing::AssertionSuccess();
}

template <class Error, class Action>
std::string message_of(const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "(nothing was thrown)";
}

}  // namespace tatter::test
