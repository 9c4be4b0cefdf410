// Prints what would break out of a page, an XML file, a Markdown block or a terminal.
#include <stdio.h>

int main(void) {
    static const char text[] =
        "</pre></script><script>document.title='ran'</script><img/src=x/onerror=alert(1)>\n"
        "```\n# heading\n]]> &amp; \"quoted\" \x1b[2J \xff \xef\xbf\xbf \0 end\n";
    fwrite(text, 1, sizeof text - 1, stdout);
    fwrite(text, 1, sizeof text - 1, stderr);
    for (int i = 0; i < 500; ++i) fputc('w', stderr);
}
