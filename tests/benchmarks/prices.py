"""List prices in dollars for us-east-1, with no free tier, and what a count of work comes to."""

from dataclasses import dataclass

from tests.support.meter import Used

MILLION = 1_000_000
READ_UNIT, WRITE_UNIT = 0.125 / MILLION, 0.625 / MILLION
STORED_GB_MONTH = 0.25 + 0.20  # the table, and its point-in-time recovery
TRANSITION = 0.025 / 1000
HTTP_REQUEST, SENT_GB = 1.00 / MILLION, 0.09
INVOCATION, GB_SECOND = 0.20 / MILLION, 0.0000133334  # arm64
LOGGED_GB, TRACE = 0.50, 5.00 / MILLION
INPUT_TOKEN, OUTPUT_TOKEN = 0.10 / MILLION, 0.50 / MILLION  # OpenAI's gpt-6-luna
COGNITO_USER = 0.015  # Essentials, for each user active in the month

# Assumed, since nothing local can measure them.
MODEL_FIRST_TOKEN_SECONDS, MODEL_TOKENS_A_SECOND = 1.0, 80
COLD_SHARE, COLD_GB_SECONDS = 0.05, 2.0
LAMBDA_LOG_BYTES = 400  # the START, END and REPORT lines of an invocation
TRACED_SHARE = 0.05  # X-Ray's default sampling
# A step that waits for the model is billed, and so is an HTTP function that waits for either.
STEP_GB, HTTP_GB = 1769 / 1024, 1


@dataclass(frozen=True)
class Work:
    """One operation, as counted in a local run."""

    used: Used
    model_calls: int
    input_tokens: int
    output_tokens: int
    logged_bytes: int
    sent_bytes: int

    @property
    def model_seconds(self):
        writing = self.output_tokens / MODEL_TOKENS_A_SECOND
        return self.model_calls * MODEL_FIRST_TOKEN_SECONDS + writing

    def dollars(self):
        used = self.used
        gb_seconds = (
            used.gb_seconds
            + self.model_seconds * (len(used.executions) * STEP_GB + used.http_requests * HTTP_GB)
            + used.invocations * COLD_SHARE * COLD_GB_SECONDS
        )
        logged = self.logged_bytes + used.invocations * LAMBDA_LOG_BYTES
        traces = max(used.http_requests, len(used.executions)) * TRACED_SHARE
        return {
            "Model": self.input_tokens * INPUT_TOKEN + self.output_tokens * OUTPUT_TOKEN,
            "Step Functions": used.transitions * TRANSITION,
            "Lambda": used.invocations * INVOCATION + gb_seconds * GB_SECOND,
            "DynamoDB requests": used.read_units * READ_UNIT + used.write_units * WRITE_UNIT,
            "API Gateway, data out": used.http_requests * HTTP_REQUEST
            + self.sent_bytes / 2**30 * SENT_GB,
            "Logs, traces": logged / 2**30 * LOGGED_GB + traces * TRACE,
        }
