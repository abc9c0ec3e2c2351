// Follows Csmith's programs in their file. It takes a limit in milliseconds, then the seeds to run.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
  const long limit = atol(argv[1]);
  for (int i = 2; i < argc; ++i) {
    printf("%s ", argv[i]);
    fflush(stdout);
    if (fork() == 0) {
      const struct itimerval timer = {.it_value = {limit / 1000, limit % 1000 * 1000}};
      setitimer(ITIMER_VIRTUAL, &timer, NULL);
      return programs[atoi(argv[i]) - firstSeed](1, argv);
    }
    int status = 0;
    wait(&status);
    if (status != 0)
      puts(WTERMSIG(status) == SIGVTALRM ? "endless" : "crashed");
  }
}
