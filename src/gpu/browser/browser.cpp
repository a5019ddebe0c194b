// What desktop.cpp does by waiting for the device, which a page may not.
#include "gpu/device.hpp"

namespace tatter::gpu {
namespace {

[[noreturn]] void refuse(const std::string& what) {
    throw Unsuitable("in a browser, Tatter cannot " + what);
}

}  // namespace

std::shared_ptr<Device> Device::open() {
    refuse("open a device: give it the page's");
}

void Device::wait() {
    refuse("wait for the device");
}

void Device::read(const Buffer& /*buffer*/, std::span<std::byte> /*bytes*/,
                  std::uint64_t /*offset*/) {
    refuse("read from the device");
}

std::vector<std::uint8_t> Device::read(const Buffer& /*buffer*/) {
    refuse("read from the device");
}

}  // namespace tatter::gpu
