package check

import (
	"cmp"
	"net/url"
	"path"
	"slices"
)

// SARIFLog is a log in SARIF 2.1.0, the format that code scanning services read.
type SARIFLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name  string      `json:"name"`
			Rules []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	Results []sarifResult `json:"results"`
}

type sarifRule struct {
	ID Rule `json:"id"`
}

type sarifResult struct {
	Rule    Rule     `json:"ruleId"`
	Level   Severity `json:"level"`
	Message struct {
		Text string `json:"text"`
	} `json:"message"`
	Locations    [1]sarifLocation `json:"locations"`
	Fingerprints struct {
		V1 string `json:"cc4u/v1"`
	} `json:"partialFingerprints"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			StartLine int `json:"startLine"`
		} `json:"region"`
	} `json:"physicalLocation"`
}

// SARIF converts findings. Services want paths from the repository's root, so folder is the project's there.
func SARIF(findings []Finding, folder string) SARIFLog {
	run := sarifRun{Results: []sarifResult{}}
	driver := &run.Tool.Driver
	driver.Name, driver.Rules = "cc4u", []sarifRule{}
	for _, f := range findings {
		if !slices.Contains(driver.Rules, sarifRule{f.Rule}) {
			driver.Rules = append(driver.Rules, sarifRule{f.Rule})
		}
		result := sarifResult{Rule: f.Rule, Level: f.Severity}
		if f.Severity == Info {
			result.Level = "note"
		}
		result.Message.Text, result.Fingerprints.V1 = f.Message, f.Fingerprint()
		// Services refuse a result with no place, and what is about the whole project is about its packages.
		place := &result.Locations[0].Physical
		place.Artifact.URI = (&url.URL{Path: path.Join(folder, cmp.Or(f.File, "Packages/manifest.json"))}).String()
		place.Region.StartLine = max(f.Line, 1)
		run.Results = append(run.Results, result)
	}
	return SARIFLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}}
}
