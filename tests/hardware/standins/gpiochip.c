/* Preloaded, this answers for the kernel's GPIO character devices, so that the real lgpio runs.
 *
 * SIM_CHIPS   such as "0:gpio-brcmstb,4:pinctrl-rp1"; the label "forbidden" refuses to open
 * SIM_BUSY    a line that a driver already holds
 * SIM_BOARD   a folder that stands for /proc/device-tree
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/gpio.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define LINES 54
#define FDS 1024

static char label_of[FDS][32];
static int line_of[FDS]; /* The line's number plus one. */
static struct { int claimed, feed, pulled_low, driven, flips; __u64 flags; } lines[LINES];

void sim_edge(int number, int level, __u64 nanoseconds) {
    struct gpio_v2_line_event event = {
        .timestamp_ns = nanoseconds,
        .id = level ? GPIO_V2_LINE_EVENT_RISING_EDGE : GPIO_V2_LINE_EVENT_FALLING_EDGE,
        .offset = number,
    };
    __u64 wanted = level ? GPIO_V2_LINE_FLAG_EDGE_RISING : GPIO_V2_LINE_FLAG_EDGE_FALLING;
    lines[number].pulled_low = !level;
    if (lines[number].claimed && lines[number].flags & wanted)
        if (write(lines[number].feed, &event, sizeof event) < 0) abort();
}

int sim_driven(int number) { return lines[number].driven; }
int sim_flips(int number) { return lines[number].flips; }
int sim_claimed(int number) { return lines[number].claimed; }

static int refuse(int why) { errno = why; return -1; }

static int open_chip(int wanted) {
    char label[32];
    int number, used;
    for (const char *rest = getenv("SIM_CHIPS");
         rest && sscanf(rest, "%d:%31[^,]%n", &number, label, &used) == 2;
         rest += used + (rest[used] == ',')) {
        if (number != wanted) continue;
        if (!strcmp(label, "forbidden")) return refuse(EACCES);
        int fd = syscall(SYS_openat, AT_FDCWD, "/dev/null", O_RDWR | O_CLOEXEC);
        strcpy(label_of[fd], label);
        return fd;
    }
    return refuse(ENOENT);
}

static int open_any(const char *path, int flags, va_list rest) {
    char moved[4096];
    int number;
    if (sscanf(path, "/dev/gpiochip%d", &number) == 1) return open_chip(number);
    if (!strncmp(path, "/proc/device-tree/", 18) && getenv("SIM_BOARD")) {
        snprintf(moved, sizeof moved, "%s/%s", getenv("SIM_BOARD"), path + 18);
        path = moved;
    }
    return syscall(SYS_openat, AT_FDCWD, path, flags, va_arg(rest, int));
}

#define OPEN(name)                                 \
    int name(const char *path, int flags, ...) {   \
        va_list rest;                              \
        va_start(rest, flags);                     \
        int fd = open_any(path, flags, rest);      \
        va_end(rest);                              \
        return fd;                                 \
    }
OPEN(open)
OPEN(open64)

int close(int fd) {
    if (fd >= 0 && fd < FDS) {
        label_of[fd][0] = 0;
        if (line_of[fd]) {
            lines[line_of[fd] - 1].claimed = 0;
            syscall(SYS_close, lines[line_of[fd] - 1].feed);
            line_of[fd] = 0;
        }
    }
    return syscall(SYS_close, fd);
}

static int busy(int number) { return getenv("SIM_BUSY") && atoi(getenv("SIM_BUSY")) == number; }

static int chip_ioctl(int fd, unsigned request, void *argument) {
    if (request == GPIO_GET_CHIPINFO_IOCTL) {
        struct gpiochip_info *info = argument;
        strcpy(info->name, "gpiochip");
        strcpy(info->label, label_of[fd]);
        info->lines = LINES;
        return 0;
    }
    /* Only the header's chip has the buttons behind it. */
    if (strncmp(label_of[fd], "pinctrl-", 8)) return refuse(EINVAL);
    if (request == GPIO_V2_GET_LINEINFO_IOCTL) {
        struct gpio_v2_line_info *info = argument;
        int used = lines[info->offset].claimed || busy(info->offset);
        info->flags = used ? lines[info->offset].flags | GPIO_V2_LINE_FLAG_USED : GPIO_V2_LINE_FLAG_INPUT;
        strcpy(info->consumer, busy(info->offset) ? "onewire" : used ? "lg" : "");
        return 0;
    }
    if (request == GPIO_V2_GET_LINE_IOCTL) {
        struct gpio_v2_line_request *asked = argument;
        int number = asked->offsets[0], ends[2];
        if (lines[number].claimed || busy(number)) return refuse(EBUSY);
        if (pipe2(ends, O_CLOEXEC)) return -1;
        lines[number].claimed = 1;
        lines[number].flags = asked->config.flags;
        lines[number].feed = ends[1];
        lines[number].driven = asked->config.num_attrs && asked->config.attrs[0].attr.values & 1;
        line_of[ends[0]] = number + 1;
        asked->fd = ends[0];
        return 0;
    }
    return refuse(ENOTTY);
}

static int line_ioctl(int number, unsigned request, struct gpio_v2_line_values *values) {
    __u64 flags = lines[number].flags;
    if (request == GPIO_V2_LINE_GET_VALUES_IOCTL) {
        /* Without its pull-up, a button reads as pressed. */
        int input = flags & GPIO_V2_LINE_FLAG_BIAS_PULL_UP && !lines[number].pulled_low;
        values->bits = flags & GPIO_V2_LINE_FLAG_OUTPUT ? lines[number].driven : input;
        return 0;
    }
    if (request == GPIO_V2_LINE_SET_VALUES_IOCTL && flags & GPIO_V2_LINE_FLAG_OUTPUT) {
        lines[number].flips += lines[number].driven != (int)(values->bits & 1);
        lines[number].driven = values->bits & 1;
        return 0;
    }
    return refuse(EPERM);
}

int ioctl(int fd, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    if (fd >= 0 && fd < FDS && label_of[fd][0]) return chip_ioctl(fd, request, argument);
    if (fd >= 0 && fd < FDS && line_of[fd]) return line_ioctl(line_of[fd] - 1, request, argument);
    return syscall(SYS_ioctl, fd, request, argument);
}
