package lang_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/model/lang"
)

func ExampleParse() {
	_, err := lang.Parse(context.Background(), "ages.teaser", "find age in 1..99\nagee > 40", lang.Options{})
	if mistake := (*model.Error)(nil); errors.As(err, &mistake) {
		fmt.Println(mistake.Line, mistake.Column, mistake.Message)
	}
	// Output: 2 1 `agee` is not declared; did you mean `age`?
}
