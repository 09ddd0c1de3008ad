// The host forwards the ask list to the Go SDK and prints what comes back. It switches on what the SDK offers, and adds
// no recovery of its own: no reconnecting, no fallback, no second try.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"net/http"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	sdk                    = "github.com/modelcontextprotocol/go-sdk"
	notificationWait       = 3 * time.Second
	cancellationWait       = time.Second
	firstStatelessRevision = "2026-07-28"
)

type serverEntry struct {
	Type, Command, URL string
	Args               []string
	Env, Headers       map[string]string
}

type ask struct {
	List, Call, Prompt, Read, Subscribe, Complete, Argument, Value string
	With                                                           map[string]any
}

// A field is one entry of an elicitation form.
type field struct {
	Type         string
	Enum         []any
	OneOf, AnyOf []struct{ Const any }
	Items        *field
}

func (f field) value() any {
	switch titled := slices.Concat(f.OneOf, f.AnyOf); {
	case f.Items != nil:
		return []any{f.Items.value()}
	case len(f.Enum) > 0:
		return f.Enum[0]
	case len(titled) > 0:
		return titled[0].Const
	case f.Type == "boolean":
		return true
	case f.Type == "string":
		return "text"
	}
	return 1
}

// elicit fills in only the required fields, so that any default in the answer is the SDK's doing.
func elicit(_ context.Context, request *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
	if request.Params.RequestedSchema == nil {
		return &mcp.ElicitResult{Action: "accept"}, nil
	}
	var form struct {
		Properties map[string]field
		Required   []string
	}
	must(json.Unmarshal(encode(request.Params.RequestedSchema), &form))
	content := map[string]any{}
	for _, name := range form.Required {
		content[name] = form.Properties[name].value()
	}
	return &mcp.ElicitResult{Action: "accept", Content: content}, nil
}

func sample(context.Context, *mcp.CreateMessageWithToolsRequest) (*mcp.CreateMessageWithToolsResult, error) {
	content := []mcp.Content{&mcp.TextContent{Text: "An answer."}}
	return &mcp.CreateMessageWithToolsResult{Role: "assistant", Model: "host", Content: content}, nil
}

// withHeaders adds to every request, since the SDK has no setting for headers.
type withHeaders map[string]string

func (headers withHeaders) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	for name, value := range headers {
		request.Header.Set(name, value)
	}
	return http.DefaultTransport.RoundTrip(request)
}

func (entry serverEntry) transport() mcp.Transport {
	var client *http.Client
	if len(entry.Headers) > 0 {
		client = &http.Client{Transport: withHeaders(entry.Headers)}
	}
	switch entry.Type {
	case "http":
		return &mcp.StreamableClientTransport{Endpoint: entry.URL, HTTPClient: client}
	case "sse":
		return &mcp.SSEClientTransport{Endpoint: entry.URL, HTTPClient: client}
	}
	command := exec.Command(entry.Command, entry.Args...)
	command.Env = os.Environ()
	for name, value := range entry.Env {
		command.Env = append(command.Env, name+"="+value)
	}
	return &mcp.CommandTransport{Command: command}
}

type host struct {
	session *mcp.ClientSession
	lists   map[string][]string
	changes sync.Map
	calls   int
}

// change holds a value once the SDK has reported that a list, or the resource with this URI, has changed.
func (h *host) change(subject string) chan struct{} {
	signal, _ := h.changes.LoadOrStore(subject, make(chan struct{}, 1))
	return signal.(chan struct{})
}

func (h *host) changed(subject string) {
	select {
	case h.change(subject) <- struct{}{}:
	default:
	}
}

func (h *host) hearOf(subject string) bool {
	select {
	case <-h.change(subject):
		return true
	case <-time.After(notificationWait):
		return false
	}
}

func (h *host) connect(ctx context.Context, entry serverEntry) (err error) {
	client := mcp.NewClient(&mcp.Implementation{Name: "mcp-lab-host", Version: "1"}, &mcp.ClientOptions{
		Capabilities: &mcp.ClientCapabilities{
			RootsV2: &mcp.RootCapabilities{ListChanged: true},
			Elicitation: &mcp.ElicitationCapabilities{
				Form: &mcp.FormElicitationCapabilities{},
				URL:  &mcp.URLElicitationCapabilities{},
			},
		},
		CreateMessageWithToolsHandler: sample,
		ElicitationHandler:            elicit,

		ToolListChangedHandler:     func(context.Context, *mcp.ToolListChangedRequest) { h.changed("tools") },
		PromptListChangedHandler:   func(context.Context, *mcp.PromptListChangedRequest) { h.changed("prompts") },
		ResourceListChangedHandler: func(context.Context, *mcp.ResourceListChangedRequest) { h.changed("resources") },
		ResourceUpdatedHandler: func(_ context.Context, update *mcp.ResourceUpdatedNotificationRequest) {
			h.changed(update.Params.URI)
		},
	})
	client.AddRoots(&mcp.Root{URI: "file:///project", Name: "project"})
	h.session, err = client.Connect(ctx, entry.transport(), nil)
	return err
}

func namesIn[T any](items iter.Seq2[T, error], nameOf func(T) string) ([]string, error) {
	names := []string{}
	for item, err := range items {
		if err != nil {
			return names, err
		}
		names = append(names, nameOf(item))
	}
	return names, nil
}

// list fetches a list once, and again only when the SDK reports that it has changed.
func (h *host) list(ctx context.Context, kind string) (names []string, err error) {
	if known, listed := h.lists[kind]; listed && !h.hearOf(kind) {
		return known, nil
	}
	switch kind {
	case "tools":
		names, err = namesIn(h.session.Tools(ctx, nil), func(each *mcp.Tool) string { return each.Name })
	case "prompts":
		names, err = namesIn(h.session.Prompts(ctx, nil), func(each *mcp.Prompt) string { return each.Name })
	case "resources":
		names, err = namesIn(h.session.Resources(ctx, nil), func(each *mcp.Resource) string { return each.Name })
	case "templates":
		templates := h.session.ResourceTemplates(ctx, nil)
		names, err = namesIn(templates, func(each *mcp.ResourceTemplate) string { return each.Name })
	}
	h.lists[kind] = names
	return names, err
}

func (h *host) call(ctx context.Context, name string, values map[string]any) (any, error) {
	// Like an application, a host that has listed the tools calls only those that its SDK gave it.
	if known, listed := h.lists["tools"]; listed && !slices.Contains(known, name) {
		if names, err := h.list(ctx, "tools"); err != nil {
			return nil, err
		} else if !slices.Contains(names, name) {
			return nil, fmt.Errorf("the SDK lists no tool %s", name)
		}
	}
	params := &mcp.CallToolParams{Name: name, Meta: mcp.Meta{}}
	if values != nil {
		params.Arguments = values
	}
	h.calls++
	params.SetProgressToken(h.calls)
	server := h.session.InitializeResult()
	if server.ProtocolVersion >= firstStatelessRevision && server.Capabilities != nil && server.Capabilities.Logging != nil {
		params.Meta["io.modelcontextprotocol/logLevel"] = "info"
	}
	if timeout, err := time.ParseDuration(os.Getenv("MCP_LAB_CALL_TIMEOUT_MS") + "ms"); err == nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	result, err := h.session.CallTool(ctx, params)
	if ctx.Err() != nil {
		// The SDK tells the server in the background, and drops the message if the session is closed first.
		time.Sleep(cancellationWait)
	}
	return result, err
}

func (h *host) perform(ctx context.Context, a ask) (any, error) {
	switch {
	case a.Call != "":
		return h.call(ctx, a.Call, a.With)
	case a.Prompt != "":
		params := &mcp.GetPromptParams{Name: a.Prompt}
		must(json.Unmarshal(encode(a.With), &params.Arguments))
		return h.session.GetPrompt(ctx, params)
	case a.Read != "":
		return h.session.ReadResource(ctx, &mcp.ReadResourceParams{URI: a.Read})
	case a.Subscribe != "":
		return struct{}{}, h.session.Subscribe(ctx, &mcp.SubscribeParams{URI: a.Subscribe})
	case a.Complete != "":
		return h.session.Complete(ctx, &mcp.CompleteParams{
			Ref:      &mcp.CompleteReference{Type: "ref/prompt", Name: a.Complete},
			Argument: mcp.CompleteParamsArgument{Name: a.Argument, Value: a.Value},
		})
	}
	names, err := h.list(ctx, a.List)
	return map[string][]string{a.List: names}, err
}

// show prints a result or an error. An error that the SDK returns is an answer; only a panic is a crash.
func show(result any, err error) {
	if err != nil {
		result = map[string]string{"error": err.Error()}
	}
	fmt.Printf("%s\n", encode(result))
}

func forward(ctx context.Context, entry serverEntry, asks []ask) error {
	h := &host{lists: map[string][]string{}}
	if err := h.connect(ctx, entry); err != nil {
		return err
	}
	for _, a := range asks {
		show(h.perform(ctx, a))
	}
	for _, a := range asks {
		if a.Subscribe != "" && h.hearOf(a.Subscribe) {
			show(h.perform(ctx, ask{Read: a.Subscribe}))
		}
	}
	return h.session.Close()
}

// linkedVersion is the version of the SDK that this program was built with.
func linkedVersion() string {
	build, _ := debug.ReadBuildInfo()
	module := build.Deps[slices.IndexFunc(build.Deps, func(each *debug.Module) bool { return each.Path == sdk })]
	if module.Replace != nil {
		module = module.Replace
	}
	return strings.TrimPrefix(strings.Trim(module.Version, "()"), "v")
}

func encode(value any) []byte {
	text, err := json.Marshal(value)
	must(err)
	return text
}

// must is for faults of the host's own, which are not to pass for answers of the SDK.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	if slices.Contains(os.Args, "--version") {
		fmt.Println(linkedVersion())
		return
	}
	var config struct{ McpServers map[string]serverEntry }
	var asks []ask
	text, err := os.ReadFile(os.Getenv("MCP_LAB_CONFIG"))
	must(err)
	must(json.Unmarshal(text, &config))
	must(json.Unmarshal([]byte(os.Getenv("MCP_LAB_ASK")), &asks))
	for _, entry := range config.McpServers {
		if err := forward(context.Background(), entry, asks); err != nil {
			show(nil, err)
		}
	}
}
