/* Preloaded into the program, this makes the folder that FAKE_PADS names stand for /dev/input, and
   has each named pipe answer the kernel's questions as a wired Xbox pad does. */

#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/input.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

static const char *moved(const char *path) {
    static __thread char buffer[PATH_MAX];
    const char prefix[] = "/dev/input";
    if (!path || strncmp(path, prefix, strlen(prefix)) != 0) return path;
    snprintf(buffer, sizeof buffer, "%s%s", getenv("FAKE_PADS"), path + strlen(prefix));
    return buffer;
}

DIR *opendir(const char *path) { return REAL(opendir)(moved(path)); }

int inotify_add_watch(int fd, const char *path, uint32_t mask) {
    return REAL(inotify_add_watch)(fd, moved(path), mask);
}

int statx(int folder, const char *path, int flags, unsigned mask, struct statx *result) {
    return REAL(statx)(folder, moved(path), flags, mask, result);
}

int open64(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int mode = va_arg(rest, int);
    va_end(rest);
    /* A pipe that the program could write to would never end. */
    if (moved(path) != path) flags &= ~O_ACCMODE;
    return REAL(open64)(moved(path), flags, mode);
}

/* The end of a pad's pipe gives the error of a device that has been unplugged. Other pipes have no
   name, and so are not on the file system of the folder. */
ssize_t read(int fd, void *buffer, size_t size) {
    ssize_t count = REAL(read)(fd, buffer, size);
    struct stat file, folder;
    if (count == 0 && fstat(fd, &file) == 0 && S_ISFIFO(file.st_mode) &&
        stat(getenv("FAKE_PADS"), &folder) == 0 && file.st_dev == folder.st_dev) {
        errno = ENODEV;
        return -1;
    }
    return count;
}

static void set_bits(unsigned char *bits, int first, int last) {
    for (int bit = first; bit <= last; bit++) bits[bit / 8] |= 1 << bit % 8;
}

int ioctl(int fd, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *answer = va_arg(rest, void *);
    va_end(rest);
    struct stat file;
    if (_IOC_TYPE(request) != 'E' || fstat(fd, &file) != 0 || !S_ISFIFO(file.st_mode)) {
        return REAL(ioctl)(fd, request, answer);
    }
    unsigned question = _IOC_NR(request);
    memset(answer, 0, _IOC_SIZE(request));
    if (question == _IOC_NR(EVIOCGID)) {
        ((struct input_id *)answer)->vendor = 0x045e;
    } else if (question == _IOC_NR(EVIOCGBIT(0, 0))) {
        set_bits(answer, EV_SYN, EV_KEY);
        set_bits(answer, EV_ABS, EV_ABS);
    } else if (question == _IOC_NR(EVIOCGBIT(EV_KEY, 0))) {
        set_bits(answer, BTN_SOUTH, BTN_THUMBR);
    } else if (question == _IOC_NR(EVIOCGBIT(EV_ABS, 0))) {
        set_bits(answer, ABS_X, ABS_RZ);
        set_bits(answer, ABS_HAT0X, ABS_HAT0Y);
    } else if (question >= _IOC_NR(EVIOCGABS(0)) && question <= _IOC_NR(EVIOCGABS(ABS_MAX))) {
        struct input_absinfo *axis = answer;
        axis->maximum = question >= _IOC_NR(EVIOCGABS(ABS_HAT0X)) ? 1 : 32767;
        axis->minimum = -axis->maximum;
    }
    return 0;
}
