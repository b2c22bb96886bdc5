# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034
# What differs between the QEMU guests.

# guest_describe DEBIAN-ARCH: set the GUEST_* variables.
guest_describe() {
	GUEST_9P=virtio-9p-device
	case $1 in
	s390x)
		GUEST_KERNEL_ARCH=s390 GUEST_CROSS=s390x-linux-gnu- GUEST_FLAVOUR=s390x
		GUEST_QEMU='qemu-system-s390x -M s390-ccw-virtio -cpu max'
		GUEST_PACKAGE=qemu-system-misc GUEST_CONSOLE=ttysclp0 GUEST_9P=virtio-9p-ccw
		;;
	armhf)
		GUEST_KERNEL_ARCH=arm GUEST_CROSS=arm-linux-gnueabihf- GUEST_FLAVOUR=armmp
		GUEST_QEMU='qemu-system-arm -M virt,highmem=off -cpu cortex-a15'
		GUEST_PACKAGE=qemu-system-arm GUEST_CONSOLE=ttyAMA0
		;;
	arm64)
		GUEST_KERNEL_ARCH=arm64 GUEST_CROSS=aarch64-linux-gnu- GUEST_FLAVOUR=arm64
		GUEST_QEMU='qemu-system-aarch64 -M virt -cpu cortex-a57'
		GUEST_PACKAGE=qemu-system-arm GUEST_CONSOLE=ttyAMA0
		;;
	ppc64el)
		GUEST_KERNEL_ARCH=powerpc GUEST_CROSS=powerpc64le-linux-gnu- GUEST_FLAVOUR=powerpc64le
		GUEST_QEMU='qemu-system-ppc64 -cpu power9 -vga none -M pseries,cap-cfpc=broken'
		GUEST_QEMU+=,cap-sbbc=broken,cap-ibs=broken,cap-ccf-assist=off
		GUEST_PACKAGE=qemu-system-ppc GUEST_CONSOLE=hvc0 GUEST_9P=virtio-9p-pci
		;;
	riscv64)
		GUEST_KERNEL_ARCH=riscv GUEST_CROSS=riscv64-linux-gnu- GUEST_FLAVOUR=riscv64
		GUEST_QEMU='qemu-system-riscv64 -M virt'
		GUEST_PACKAGE=qemu-system-misc GUEST_CONSOLE=ttyS0
		;;
	amd64)
		GUEST_KERNEL_ARCH=x86 GUEST_CROSS=x86_64-linux-gnu- GUEST_FLAVOUR=amd64
		GUEST_QEMU='qemu-system-x86_64 -M pc -cpu qemu64'
		GUEST_PACKAGE=qemu-system-x86 GUEST_CONSOLE=ttyS0 GUEST_9P=virtio-9p-pci
		;;
	*) die "ARCH='$1' is not one of: s390x armhf arm64 ppc64el riscv64 amd64" ;;
	esac
}
