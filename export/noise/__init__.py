"""The models of the noise check, and the study of noise over a cohort."""
