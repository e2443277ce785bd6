# shellcheck shell=bash
# Shared by the trials, which run as root and need debootstrap.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# bootstrap SUITE DIR PACKAGES: a minimal Debian that reaches packages as this machine does.
bootstrap() {
    debootstrap --variant=minbase --include="ca-certificates,$3" "$1" "$2" ${MIRROR:+"$MIRROR"} >"$2.log"
    cp /etc/hosts /etc/resolv.conf "$2/etc/"
    cp /etc/ssl/certs/ca-certificates.crt "$2/usr/local/share/ca-certificates/host.crt"
    cp /etc/ssl/certs/ca-certificates.crt "$2/etc/ssl/certs/"
    printf '[global]\ncert = /etc/ssl/certs/ca-certificates.crt\ntimeout = 180\n' >"$2/etc/pip.conf"
    echo force-unsafe-io >"$2/etc/dpkg/dpkg.cfg.d/trial"
}

# inside DIR COMMAND: runs it there with a clean environment. Its mounts end when it does.
inside() {
    # shellcheck disable=SC2016
    unshare --mount sh -c 'mount -t proc proc "$0/proc"; mount --rbind /sys "$0/sys"; mount --rbind /dev "$0/dev"
        exec chroot "$0" env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root LANG=C.UTF-8 \
            DEBIAN_FRONTEND=noninteractive bash -ec "$1"' "$1" "$2"
}

# check_out DIR: the last commit, as a user would clone it.
check_out() {
    git clone --quiet --no-hardlinks "$root" "$1"
}
