package compdb_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/syclcheck/syclcheck/frontend/compdb"
)

func ExampleTranslate() {
	command, err := compdb.Translate(compdb.Entry{
		Directory: "/project/build",
		File:      "../blur.cpp",
		Arguments: strings.Fields("ccache icpx -fsycl -fno-sycl-unnamed-lambda -I ../include -MD -o blur.o -c ../blur.cpp"),
	}, compdb.Edits{After: []string{"-DLINT"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(command.Compiler, command.File, command.SYCL)
	fmt.Println(command.Args)
	// Output:
	// icpx /project/blur.cpp true
	// [-std=c++17 -U__SYCL_UNNAMED_LAMBDA__ -DLINT -I/project/include]
}
