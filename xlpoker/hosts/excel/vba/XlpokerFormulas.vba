' Finds the calls of our functions in the text of a formula. A list of names is in capitals.
Option Explicit
Option Private Module

Private Const UNKNOWN_FUNCTION_PREFIX As String = "_XLUDF."
Private Const LITE_PREFIX As String = "_XLDUDF_"
Private Const NAME_ENDS As String = " !""#%&'()*+,-/:;<=>@[]^{}" & vbCr & vbLf & vbTab

' A quick test that lets most text be passed over.
Public Function Mentions(ByVal formulas As String, ByRef wanted As Variant) As Boolean
    Dim i As Long
    formulas = UCase$(formulas)
    For i = LBound(wanted) To UBound(wanted)
        If InStr(formulas, wanted(i) & "(") > 0 Then
            Mentions = True
            Exit Function
        End If
    Next i
End Function

' The formula with each call of a wanted function reduced to the bare name, or "" if it has no such call.
Public Function WithBareCalls(ByVal formula As String, ByRef wanted As Variant) As String
    Dim position As Long, token As String, previous As String, link As String, bare As String
    Dim result As String, found As Boolean
    position = 1
    Do While position <= Len(formula)
        token = TokenAt(formula, position)
        position = position + Len(token)
        If Mid$(formula, position, 1) = "(" Then
            bare = BareName(token, wanted)
            If Len(bare) > 0 And (previous <> "!" Or IsOurAddin(link)) Then
                If previous = "!" Then result = Left$(result, Len(result) - Len(link) - 1)
                token = bare
                found = True
            End If
        End If
        result = result & token
        link = previous
        previous = token
    Loop
    If found Then WithBareCalls = result
End Function

' Whether a link, or a path as a formula quotes it, leads to some copy of this add-in.
Public Function IsOurAddin(ByVal link As String) As Boolean
    If Left$(link, 1) = "'" Then link = Mid$(link, 2, Len(link) - 2)
    link = Replace(link, "/", "\")
    IsOurAddin = LCase$(Mid$(link, InStrRev(link, "\") + 1)) = ADDIN_NAME
End Function

Private Function BareName(ByVal token As String, ByRef wanted As Variant) As String
    token = WithoutPrefix(WithoutPrefix(WithoutPrefix(UCase$(token), UNKNOWN_FUNCTION_PREFIX), LITE_PREFIX), CALC_PREFIX)
    If InStr(" " & Join(wanted, " ") & " ", " " & token & " ") > 0 Then BareName = token
End Function

Private Function WithoutPrefix(ByVal token As String, ByVal prefix As String) As String
    WithoutPrefix = IIf(Left$(token, Len(prefix)) = prefix, Mid$(token, Len(prefix) + 1), token)
End Function

' Quoted text, a quoted sheet or file, a table's column in brackets, a name, or else one character.
Private Function TokenAt(ByRef formula As String, ByVal start As Long) As String
    Dim first As String, last As Long
    first = Mid$(formula, start, 1)
    last = start
    If first = """" Or first = "'" Then
        last = ClosingQuote(formula, start)
    ElseIf first = "[" Then
        last = ClosingBracket(formula, start)
    ElseIf InStr(NAME_ENDS, first) = 0 Then
        Do While last < Len(formula)
            If InStr(NAME_ENDS, Mid$(formula, last + 1, 1)) > 0 Then Exit Do
            last = last + 1
        Loop
    End If
    TokenAt = Mid$(formula, start, last - start + 1)
End Function

Private Function ClosingQuote(ByRef formula As String, ByVal start As Long) As Long
    Dim quote As String, position As Long
    quote = Mid$(formula, start, 1)
    position = InStr(start + 1, formula, quote)
    Do While position > 0
        If Mid$(formula, position + 1, 1) <> quote Then Exit Do
        position = InStr(position + 2, formula, quote) ' A doubled quote stands for itself.
    Loop
    ClosingQuote = IIf(position > 0, position, Len(formula))
End Function

Private Function ClosingBracket(ByRef formula As String, ByVal start As Long) As Long
    Dim position As Long, depth As Long
    position = start
    Do While position < Len(formula)
        Select Case Mid$(formula, position, 1)
            Case "'": position = position + 1 ' In brackets, this escapes the next character.
            Case "[": depth = depth + 1
            Case "]": depth = depth - 1
        End Select
        If depth = 0 Then Exit Do
        position = position + 1
    Loop
    ClosingBracket = position
End Function
